# Installs the tools that build the package, which Debian 12 lacks, into a private Python environment.

# Sets `result` to the major.minor version of the interpreter `python`.
function(ftdsp_get_python_version result python)
  execute_process(COMMAND "${python}" -c "import sysconfig; print(sysconfig.get_python_version(), end='')"
    OUTPUT_VARIABLE ${result} COMMAND_ERROR_IS_FATAL ANY)
  return(PROPAGATE ${result})
endfunction()

# Creates an environment in `directory`, of the version of `python`, with the packages that the other arguments
# name. They come from conda-forge if micromamba is installed, and otherwise through pip.
function(ftdsp_create_python_environment directory python)
  ftdsp_get_python_version(version "${python}")
  string(SHA1 hash "${version};${ARGN}")
  set(stamp "${directory}/ftdsp-${hash}.stamp")
  if(EXISTS "${stamp}")
    return()
  endif()
  file(REMOVE_RECURSE "${directory}")
  find_program(micromamba micromamba NO_CACHE)
  if(micromamba)
    execute_process(COMMAND "${micromamba}" create --yes --prefix "${directory}" --override-channels
      --channel conda-forge python=${version} pip ${ARGN} OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)
  else()
    execute_process(COMMAND "${python}" -m venv "${directory}" COMMAND_ERROR_IS_FATAL ANY)
    execute_process(COMMAND "${directory}/bin/python" -m pip install --quiet ${ARGN} COMMAND_ERROR_IS_FATAL ANY)
  endif()
  file(TOUCH "${stamp}")
endfunction()
