project(
  'lamina',
  'c',
  version: '0.1.0',
  meson_version: '>=1.0.1',
  default_options: [
    'c_std=c11',
    'cpp_std=c++17',
    'buildtype=debugoptimized',
    'warning_level=2',
    'default_library=both',
    # On a Debian without dpkg-dev, Meson would choose lib64, where nothing looks.
    'libdir=lib',
  ],
)

fs = import('fs')
cc = meson.get_compiler('c')
add_project_arguments('-D_GNU_SOURCE', cc.get_supported_arguments('-pipe'), language: 'c')

openblas = dependency('openblas', include_type: 'system')
libm = cc.find_library('m')
threads = dependency('threads')
libdl = dependency('dl')

# The toolkit is optional. The library takes only nvcc from it; tests and benchmarks take more.
nvcc = find_program('nvcc', '/usr/local/cuda/bin/nvcc', required: get_option('cuda'))
if nvcc.found()
  cuda_root = fs.parent(fs.parent(nvcc.full_path()))
  cuda_libraries = cuda_root / (fs.is_dir(cuda_root / 'lib64') ? 'lib64' : 'lib')
  cuda_headers = declare_dependency(include_directories: include_directories(cuda_root / 'include', is_system: true))
  cudart = [cuda_headers, cc.find_library('cudart', dirs: cuda_libraries, required: false, disabler: true)]
  cusparse = [cuda_headers, cc.find_library('cusparse', dirs: cuda_libraries, required: false, disabler: true)]
  cublas = [cuda_headers, cc.find_library('cublas', dirs: cuda_libraries, required: false, disabler: true)]
  cublaslt = [cuda_headers, cc.find_library('cublasLt', dirs: cuda_libraries, required: false, disabler: true)]
  cusolver = [cuda_headers, cc.find_library('cusolver', dirs: cuda_libraries, required: false, disabler: true)]
endif

python = import('python').find_installation('python3', modules: ['jinja2', 'yaml'])
generator_env = {'PYTHONPATH': meson.project_source_root()}
# A target adds the directory whose templates it renders. Outputs land at the same relative paths.
generate = [
  python, '-m', 'gen', 'generate',
  '--out', meson.project_build_root(),
  '--depfile', '@DEPFILE@', '@OUTPUT0@',
  '--part',
]
fs.read('spec/index.yaml') # so that a change to it configures again
groups = run_command(python, '-m', 'gen', 'groups', env: generator_env, check: true).stdout().split()

subdir('include')
subdir('src')
subdir('share/lamina')
subdir('packaging')
if meson.is_subproject()
  subdir_done()
endif

subdir('docs/reference')
subdir('examples')
subdir('bench')

# With -Dtests=enabled, a machine without Criterion builds the one in subprojects/.
criterion = dependency('criterion', include_type: 'system', required: get_option('tests'))
if criterion.found()
  subdir('tests')
endif
