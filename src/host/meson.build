sources += files('allocations.c', 'backend.c', 'convert.c', 'isa.c', 'openblas.c', 'pool.c', 'threads.c')
subdir('dense')
subdir('sparse')

# From the widest down. On Arm the baseline is NEON.
isas = {
  'avx512': ['-mavx512vl', '-mavx512bw', '-mavx512dq', '-mfma', '-mf16c', '-mprefer-vector-width=512'],
  'avx2': ['-mavx2', '-mfma', '-mf16c'],
  'baseline': [],
}
isas += {'avx512bf16': isas['avx512'] + '-mavx512bf16'}
built_isas = []
isa_list = '-DLAM_BUILT_ISAS(X)='
foreach isa : ['avx512', 'avx2', 'baseline']
  if isa in get_option('host_isas') and (isa == 'baseline' or host_machine.cpu_family() == 'x86_64')
    built_isas += isa
    isa_list += 'X(@0@)'.format(isa)
  endif
endforeach
has_bf16 = 'avx512' in built_isas and cc.has_argument('-mavx512bf16')
isa_arguments = [isa_list, '-DLAM_BUILT_BF16=@0@'.format(has_bf16.to_int())]

simd_arguments = cc.get_supported_arguments('-Wno-psabi', '-ffp-contract=fast', '-fcx-fortran-rules', '-fvect-cost-model=dynamic')
vectorise = cc.get_supported_arguments('-fvect-cost-model=dynamic', '-fversion-loops-for-strides')
foreach letter, traits : {
  's': ['-DIS_DOUBLE=0', '-DIS_COMPLEX=0'],
  'd': ['-DIS_DOUBLE=1', '-DIS_COMPLEX=0'],
  'c': ['-DIS_DOUBLE=0', '-DIS_COMPLEX=1'],
  'z': ['-DIS_DOUBLE=1', '-DIS_COMPLEX=1'],
  'h': ['-DIS_DOUBLE=0', '-DIS_COMPLEX=0', '-DNARROW=lam_half', '-DIS_HALF'],
  'b': ['-DIS_DOUBLE=0', '-DIS_COMPLEX=0', '-DNARROW=lam_bfloat16'],
}
  is_narrow = traits.length() > 2
  parts = {
    '32': [sparse_kernels + (is_narrow ? [] : dense_kernels), vectorise],
    '64': [sparse_kernels, ['-DLAM_INDEX_BITS=64', vectorise]],
  }
  foreach isa : built_isas + (letter == 'b' and has_bf16 ? ['avx512bf16'] : [])
    # Tracking variables through the unrolled loops would double the time to compile.
    flags = ['-DISA=' + isa, isas[isa], simd_arguments, get_option('debug') ? '-g1' : []]
    parts += {'_' + isa: [files('simd/kernels.c'), flags]}
  endforeach
  foreach name, part : parts
    objects += static_library(
      'host_' + letter + name,
      part[0],
      c_args: ['-DLETTER=' + letter, traits, part[1]],
      kwargs: part_options,
    ).extract_all_objects(recursive: false)
  endforeach
endforeach
