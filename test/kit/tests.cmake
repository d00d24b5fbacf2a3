if(TARGET ftdsp::m7002)
  ftdsp_add_pytest(kit PATH kit ENVIRONMENT "M7002_CXX=${CMAKE_CXX_COMPILER}")
endif()
