runtime_sources = files(
  'captures.c',
  'contexts.c',
  'entries.c',
  'graphs.c',
  'memory.c',
  'spmat_graphs.c',
  'streams.c',
  'without_kernels.c',
)
test_programs += {
  'runtime': executable('runtime', 'precision.c', runtime_sources, dependencies: [harness_dep, cudart, libdl, threads]),
}

conformance = executable(
  'conformance',
  custom_target(
    'conformance source',
    output: 'conformance.cpp',
    depfile: 'conformance.d',
    command: generate + ['tests/toolkit'],
    env: generator_env,
  ),
  include_directories: test_include,
  dependencies: [lamina_dep, internal_dep, cublas, cublaslt, cusolver, cusparse, libdl],
  override_options: 'optimization=0',
)
test('conformance', conformance, args: cuda_libraries / 'stubs/libcuda.so', suite: 'toolkit')

sanitizer = find_program(cuda_root / 'bin/compute-sanitizer', required: false)
memcheck = executable(
  'memcheck',
  [in_process, runtime_sources, routine_sources, api_sources],
  objects: api_objects,
  c_args: '-DON_GPU',
  include_directories: in_process_include,
  dependencies: [lamina_dep, internal_dep, cudart, libdl, libm, threads],
  override_options: 'optimization=1',
  build_by_default: sanitizer.found(),
)
shares = 8
foreach share : range(sanitizer.found() ? shares : 0)
  test(
    'memcheck @0@'.format(share + 1),
    sanitizer,
    # Some tests make an allocation fail on purpose, which would count as an API error.
    args: [
      '--error-exitcode=9', '--leak-check=full', '--report-api-errors=no', '--require-cuda-init=no',
      memcheck, share.to_string(), shares.to_string(),
    ],
    env: {'LAMINA_TEST_TRIALS': '12', 'LAMINA_TEST_UNDER_SANITIZER': '1'},
    suite: 'memcheck',
    timeout: 900,
  )
endforeach
