racing = declare_dependency(
  sources: files('arrays.c', 'copies.c', 'families.c', 'race.c', 'results.c') + matrix_market,
  include_directories: ['.', '../examples'],
  dependencies: [lamina_dep, libm, dependency('openmp', required: false, disabler: true)],
)
bench_sources = files('host.c', 'main.c', 'scaling.c', 'solvers.c')
bench_dependencies = [racing, openblas, libdl, threads]
if nvcc.found()
  bench_sources += files(
    'dense/problems.c',
    'dense/rivals.c',
    'dense/sweep.c',
    'gpu/dense.c',
    'gpu/fused.c',
    'gpu/gpu.c',
    'gpu/gtsv.c',
    'gpu/hyb.c',
    'gpu/matrices.c',
    'gpu/structure.c',
    'gpu/vectors.c',
    'sparse/formats.c',
    'sparse/products.c',
    'sparse/results.c',
    'sparse/solves.c',
    'sparse/sweep.c',
  )
  bench_sources += custom_target(
    'dense routines',
    output: 'dense_routines.c',
    depfile: 'dense_routines.d',
    command: generate + ['bench'],
    env: generator_env,
  )
  bench_dependencies += [cudart, cublas, cusparse, declare_dependency(compile_args: '-DWITH_TOOLKIT')]
endif
executable('bench', bench_sources, dependencies: bench_dependencies)

# ./dev bench host installs these peers.
peers = get_option('peers')
if peers != '' and add_languages('cpp', native: false)
  peer_libraries = [cc.find_library('xsmmext'), cc.find_library('xsmm')]
  foreach name : ['mkl_intel_lp64', 'mkl_gnu_thread', 'mkl_core', 'dnnl']
    peer_libraries += cc.find_library(name, dirs: peers / 'lib')
  endforeach
  executable(
    'bench_peers',
    files(
      'peers/batches.c',
      'peers/eigen.cpp',
      'peers/gemm.c',
      'peers/main.c',
      'peers/onednn.c',
      'peers/sparse.c',
      'peers/vectors.c',
    ),
    c_args: ['-isystem', peers / 'include'],
    cpp_args: ['-isystem', peers / 'include/eigen3', '-O3', '-g0', '-march=native', '-DNDEBUG', '-w'],
    # oneDNN needs the newer C++ library that was installed with it.
    link_args: ['-Wl,--no-as-needed', '-Wl,--disable-new-dtags', peers / 'lib/libstdc++.so.6'],
    dependencies: [racing, peer_libraries, libdl, threads],
    build_rpath: peers / 'lib',
  )
endif
