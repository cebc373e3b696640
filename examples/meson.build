demo = executable('demo', 'demo.c', dependencies: [lamina_dep, libm])

matrix_market = files('matrix_market.c')
examples = []
foreach name : ['gmres', 'pcg']
  examples += executable(name, name + '.c', matrix_market, dependencies: [lamina_dep, libm])
endforeach
foreach name : ['gcn', 'kalman', 'lobpcg']
  examples += executable(name, name + '.c', dependencies: [lamina_dep, libm])
endforeach

mpi = dependency('mpi', language: 'c', include_type: 'system', required: false)
if mpi.found()
  examples += executable('mpi_cg', 'mpi_cg.c', dependencies: [lamina_dep, libm, mpi])
endif
