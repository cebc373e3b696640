internal_header_names = ['cblas_enums.h', 'routines.h', 'sparse_routines.h', 'tables.h', 'vendor.h']
generated_names = internal_header_names + ['tables.c', 'vendor.c']
foreach group : groups
  generated_names += group + '.c'
endforeach
generated_sources = custom_target(
  'library sources',
  output: generated_names,
  depfile: 'sources.d',
  command: generate + ['src'],
  env: generator_env,
)

internal_headers = [generated_headers]
foreach index : range(internal_header_names.length())
  internal_headers += generated_sources[index]
endforeach
internal_dep = declare_dependency(
  include_directories: [public_include, include_directories('.')],
  sources: internal_headers,
)

subdir('host/typed')
subdir('kernels')

liblamina = library(
  'lamina',
  generated_sources,
  files(
    'call/array.c',
    'call/array_checks.c',
    'call/checks.c',
    'call/execute.c',
    'call/pieces.c',
    'call/stored_scalars.c',
    'core/context.c',
    'core/error.c',
    'core/half.c',
    'core/memory.c',
    'core/numbers.c',
    'core/trace.c',
    'cuda/arguments.c',
    'cuda/backend.c',
    'cuda/bands.c',
    'cuda/compute.c',
    'cuda/context.c',
    'cuda/convert.c',
    'cuda/cusparse.c',
    'cuda/gemm.c',
    'cuda/gemm_plans.c',
    'cuda/gemm_tables.c',
    'cuda/kernels.c',
    'cuda/loader.c',
    'cuda/long_sizes.c',
    'cuda/matrices.c',
    'cuda/planned_gemm.c',
    'cuda/raw_address.c',
    'cuda/reach.c',
    'cuda/sparse_math.c',
    'cuda/sparse_products.c',
    'cuda/sparse_structure.c',
    'cuda/sparse_sums.c',
    'cuda/surveyed_products.c',
    'cuda/tiny_gemm.c',
    'cuda/transpose.c',
    'cuda/tridiagonal.c',
    'cuda/vectors.c',
    'cuda/venues.c',
    'host/backend.c',
    'host/compute.c',
    'host/convert.c',
    'host/gather.c',
    'host/sparse.c',
    'legacy/legacy.c',
    'sparse/analysis.c',
    'sparse/blocks.c',
    'sparse/call.c',
    'sparse/formats.c',
    'sparse/incomplete.c',
    'sparse/object.c',
    'sparse/products.c',
    'sparse/solves.c',
    'sparse/structure.c',
    'sparse/sums.c',
    'sparse/validate.c',
    'sparse/vectors.c',
  ),
  c_args: [
    '-DLAM_VERSION="@0@"'.format(meson.project_version()),
    # gcc would clear each array's description with `rep stos`, which is slow to start.
    cc.get_supported_arguments('-mmemset-strategy=vector_loop:512:noalign,libcall:-1:noalign'),
  ],
  objects: typed_host_objects,
  dependencies: [internal_dep, kernel_image_dep, openblas, lapacke, libm, libdl, threads],
  gnu_symbol_visibility: 'hidden',
  version: meson.project_version(),
  install: true,
)

subdir('legacy')
