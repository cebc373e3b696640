internal_header_names = ['cblas_names.h', 'libraries.h', 'routines.h', 'tables.h']
generated_names = internal_header_names + ['tables.c', 'libraries.c', 'reference_kernels.c']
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

generated_tables = generated_sources[internal_header_names.length()]
internal_headers = [generated_headers]
foreach index : range(internal_header_names.length())
  internal_headers += generated_sources[index]
endforeach
internal_dep = declare_dependency(
  include_directories: [public_include, include_directories('.')],
  sources: internal_headers,
  # The library loads OpenBLAS at run time.
  dependencies: openblas.partial_dependency(compile_args: true, includes: true),
)

sources = files('legacy/coo_aos.c', 'legacy/generic.c', 'legacy/legacy.c', 'legacy/policy.c')
indexed_sources = [] # compiled for each width of index
objects = []
part_options = {
  'dependencies': internal_dep,
  'gnu_symbol_visibility': 'hidden',
  'pic': true,
  'build_by_default': false,
}
foreach folder : ['base', 'runtime', 'dense', 'sparse', 'spmat', 'host', 'cuda']
  subdir(folder)
endforeach
objects += static_library(
  'indexed_64',
  indexed_sources,
  c_args: ['-DLAM_INDEX_BITS=64', vectorise],
  kwargs: part_options,
).extract_all_objects(recursive: false)

liblamina = library(
  'lamina',
  generated_sources,
  sources,
  indexed_sources,
  c_args: [
    '-DLAM_VERSION="@0@"'.format(meson.project_version()),
    kernel_arguments,
    isa_arguments,
    vectorise,
    # gcc would clear each array's description with `rep stos`, which is slow to start.
    cc.get_supported_arguments('-mmemset-strategy=vector_loop:512:noalign,libcall:-1:noalign'),
  ],
  objects: objects,
  dependencies: [internal_dep, libm, libdl, threads],
  build_rpath: openblas.get_variable(pkgconfig: 'libdir', default_value: ''),
  gnu_symbol_visibility: 'hidden',
  link_args: '-Wl,--version-script=' + meson.current_source_dir() / 'exports.map',
  version: meson.project_version(),
  install: true,
)

subdir('legacy')
