if(TARGET ftdsp::m7002)
  ftdsp_add_m7002_executable(m7002_moving_average main.c moving_average.c)
endif()
