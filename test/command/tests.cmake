if(TARGET ftdsp AND NOT FTDSP_IN_OPENCV)
  ftdsp_add_pytest(command PATH command)
endif()
