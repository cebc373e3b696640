sources += files('backend.c')
kernel_families = []
indexed_families = [] # compiled for each width of index
hopper_families = [] # with instructions that no other architecture has
foreach folder : ['runtime', 'primitives', 'vendor', 'dense', 'sparse']
  subdir(folder)
endforeach

# Each family of kernels is one job, and becomes one embedded module.
kernel_arguments = []
foreach suffix, families : {'': kernel_families + indexed_families, '_64': indexed_families, '_hopper': hopper_families}
  images = ''
  architecture = suffix == '_hopper' ? '-gencode=arch=compute_90a,code=sm_90a' : '-arch=' + get_option('gpu_arch')
  foreach family : nvcc.found() ? families : []
    name = fs.stem(family) + suffix
    images += 'X(lam_image_@0@)'.format(name)
    fatbin = custom_target(
      input: [family, generated_headers],
      output: name + '.fatbin',
      depfile: name + '.d',
      command: [
        nvcc, '-fatbin', '-std=c++17', architecture, '-Xfatbin=-compress-all',
        '-Wno-deprecated-gpu-targets', '-DLAM_INDEX_BITS=' + (suffix == '_64' ? '64' : '32'),
        '-I', meson.project_source_root() / 'src',
        '-I', meson.project_source_root() / 'include',
        '-I', meson.project_build_root() / 'include',
        '-MD', '-MF', '@DEPFILE@', '-o', '@OUTPUT@', '@INPUT0@',
      ],
    )
    sources += custom_target(
      input: fatbin,
      output: name + '_image.c',
      capture: true,
      command: [find_program(cuda_root / 'bin/bin2c'), '--const', '--type', 'longlong', '--name', 'lam_image_' + name, '@INPUT@'],
    )
  endforeach
  kernel_arguments += '-DLAM_EACH_IMAGE@0@(X)=@1@'.format(suffix.to_upper(), images)
endforeach
nvcc_version = nvcc.found() ? run_command(nvcc, '--version', check: true).stdout().split(', V')[1].split()[0] : ''
kernel_arguments += '-DLAM_NVCC_VERSION="@0@"'.format(nvcc_version)
