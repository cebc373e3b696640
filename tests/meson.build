test_names = ['references.h']
foreach group : groups
  test_names += 'test_' + group + '.c'
endforeach
generated_tests = custom_target(
  'generated tests',
  output: test_names,
  depfile: 'tests.d',
  command: generate + ['tests'],
  env: generator_env,
)

test_include = include_directories('.', '../examples')
harness_sources = files('harness/backends.c', 'harness/formats.c')
in_process = [files('in_process/main.c'), harness_sources]
in_process_include = [include_directories('in_process'), test_include]
harness_dep = declare_dependency(
  link_with: static_library(
    'backends',
    harness_sources,
    dependencies: [lamina_dep, internal_dep, criterion],
  ),
  include_directories: test_include,
  dependencies: [lamina_dep, criterion, libm],
)

routine_sources = [
  generated_tests,
  files(
    'harness/broken.c',
    'harness/forms.c',
    'harness/given.c',
    'harness/memory.c',
    'harness/refusals.c',
    'harness/sequence.c',
    'harness/trial.c',
    'reference/dense/cholesky.c',
    'reference/dense/elementwise.c',
    'reference/dense/extensions.c',
    'reference/dense/factors.c',
    'reference/dense/level1.c',
    'reference/dense/level2.c',
    'reference/dense/level3.c',
    'reference/dense/lu.c',
    'reference/dense/matrix.c',
    'reference/dense/qr.c',
    'reference/dense/spectral.c',
    'reference/sparse/analysed.c',
    'reference/sparse/blocks.c',
    'reference/sparse/formats.c',
    'reference/sparse/incomplete.c',
    'reference/sparse/model.c',
    'reference/sparse/packed.c',
    'reference/sparse/products.c',
    'reference/sparse/solves.c',
    'reference/sparse/spmat.c',
    'reference/sparse/sums.c',
    'reference/sparse/tridiagonal.c',
    'reference/sparse/vectors.c',
  ),
]
subdir('api')
subdir('sparse')
routine_sources += sparse_sources

routine_tests = executable(
  'routines',
  routine_sources,
  dependencies: [harness_dep, internal_dep],
)

test_programs = {
  'routines': routine_tests,
  'api': executable(
    'api_tests',
    'api/core.c',
    api_sources,
    objects: api_objects,
    c_args: '-DPROJECT_VERSION="@0@"'.format(meson.project_version()),
    dependencies: [harness_dep, internal_dep, threads],
  ),
  'large': executable('large', 'api/large.c', dependencies: harness_dep),
  'leaks': executable('leaks', 'api/leaks.c', dependencies: [harness_dep, libdl]),
}
kernel_tests = executable(
  'kernels',
  files('host/agreement.c', 'host/dense.c', 'host/sparse.c'),
  in_process,
  include_directories: in_process_include,
  dependencies: [lamina_dep, internal_dep, libm],
)
thread_test = executable('threads', 'api/threads.c', include_directories: test_include, dependencies: [lamina_dep, threads])

if add_languages('cpp', native: false, required: get_option('cuda'))
  test('overloads', executable('overloads', 'api/overloads.cpp', dependencies: lamina_dep), suite: 'host')
  if nvcc.found()
    subdir('toolkit')
  endif
endif
subdir('fake_cuda')
subdir('legacy')
subdir('netlib')

run_suite = find_program('run-suite')
foreach backend : ['host', 'cuda']
  foreach name, program : test_programs
    # These measure or fill the machine's memory.
    alone = name in ['large', 'leaks']
    if name != 'runtime' or backend == 'cuda'
      test(
        name,
        run_suite,
        args: [backend, program, '--jobs', alone ? '1' : '0'],
        protocol: 'tap',
        suite: [backend] + (alone ? ['memory'] : []),
        is_parallel: not alone,
        env: {
          'OPENBLAS_NUM_THREADS': alone ? '1' : '2',
          'OMP_WAIT_POLICY': 'passive', # since tests run side by side
          'ASAN_OPTIONS': 'allocator_may_return_null=1',
        },
        timeout: 600,
      )
    endif
  endforeach
  test('threads', thread_test, args: backend, suite: backend, timeout: 120)
endforeach
# Every instruction set. One that this machine lacks stands for the next narrower.
foreach isa : built_isas + (has_bf16 ? ['avx512bf16'] : [])
  test(
    isa,
    kernel_tests,
    args: ['0', '1'],
    suite: ['host', 'kernels'],
    env: {'LAMINA_HOST_ISA': isa, 'OMP_WAIT_POLICY': 'passive', 'ASAN_OPTIONS': 'allocator_may_return_null=1'},
    timeout: 600,
  )
endforeach
test('demo', demo, suite: ['host', 'demo'], env: {'LAMINA_BACKEND': 'host'}, timeout: 120)

if run_command(python, '-c', 'import pytest', check: false).returncode() != 0
  warning('pytest is missing, so the tests of the generator, the loader and Netlib are left out')
  subdir_done()
endif
# In two halves that run side by side. Those of the first build copies of the project.
foreach name, marks : {'builds': 'builds', 'python': 'not builds'}
  test(
    name,
    python,
    args: ['-m', 'pytest', '-rs', '-m', marks, meson.current_source_dir() / 'python'],
    env: {'LAMINA_BUILD': meson.project_build_root()},
    depends: fake_cuda + examples + [demo, routine_tests, drop_in_on_host, netlib_adapter, liblamina_legacy, description, reference],
    suite: 'python',
    priority: 1, # the longest start first
    timeout: 1500,
  )
endforeach
