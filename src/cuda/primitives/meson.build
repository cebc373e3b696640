sources += files('convert.c', 'pack.c', 'stage.c')
kernel_families += files('convert.cu', 'pack.cu')
indexed_sources += files('radix_sort.c', 'scan.c')
indexed_families += files('radix_sort.cu', 'scan.cu')
