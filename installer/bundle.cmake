# Copies what `program` loads from the conda `environment`, with the licences of the packages it came in.
set(root "$ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}")

# These are loaded by name. Where MKL has no kernel for a processor, it takes the plain one.
set(modules
    libmkl_def.so.3 libmkl_avx2.so.3 libmkl_avx512.so.3 libmkl_vml_def.so.3 libmkl_vml_avx2.so.3 libmkl_vml_avx512.so.3)
foreach(plugin
        platforms/libqxcb platforms/libqwayland platforms/libqoffscreen
        wayland-shell-integration/libxdg-shell wayland-decoration-client/libbradient
        platforminputcontexts/libcomposeplatforminputcontextplugin platformthemes/libqxdgdesktopportal
        imageformats/libqjpeg imageformats/libqsvg iconengines/libqsvgicon tls/libqopensslbackend)
  list(APPEND modules qt6/plugins/${plugin}.so)
endforeach()
list(TRANSFORM modules PREPEND ${environment}/lib/)

cmake_policy(SET CMP0207 NEW)
file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${program} MODULES ${modules} RESOLVED_DEPENDENCIES_VAR libraries
     DIRECTORIES ${environment}/lib POST_EXCLUDE_REGEXES "^/(usr/)?lib(32|64)?/")
set(bundled)
foreach(library IN LISTS modules libraries)
  file(RELATIVE_PATH name ${environment}/lib ${library})
  get_filename_component(folder ${name} DIRECTORY)
  file(INSTALL ${library} DESTINATION ${CMAKE_INSTALL_PREFIX}/lib/inkcad/${folder} FOLLOW_SYMLINK_CHAIN MESSAGE_NEVER)
  list(APPEND bundled "\"lib/${name}\"")
  # Intel's licence allows no change to its libraries.
  if(NOT name MATCHES mkl)
    execute_process(COMMAND ${strip} --strip-unneeded ${root}/lib/inkcad/${name} COMMAND_ERROR_IS_FATAL ANY)
  endif()
endforeach()
execute_process(COMMAND ${strip} ${root}/bin/inkcad COMMAND_ERROR_IS_FATAL ANY)
file(RPATH_SET FILE ${root}/bin/inkcad NEW_RPATH "$ORIGIN/../lib/inkcad")

# Headers that are compiled in count too, and FreeType's licence comes with its headers.
list(APPEND bundled "\"include/eigen3/Eigen/Core\"" "\"include/CLI/CLI.hpp\"" "\"include/nlohmann/json.hpp\""
     "\"include/indicators/progress_bar.hpp\"" "\"include/freetype2/ft2build.h\"")
set(licences ${CMAKE_INSTALL_PREFIX}/share/doc/inkcad/third-party)
set(index "These come with InkCAD as conda-forge builds them, and are its shared libraries unless they are headers.\n")
string(APPEND index "Each one's recipe and the address of its source are at https://github.com/conda-forge.\n\n")
file(GLOB records ${environment}/conda-meta/*.json)
foreach(record IN LISTS records)
  file(READ ${record} json)
  string(JSON files GET "${json}" files)
  foreach(file IN LISTS bundled)
    string(FIND "${files}" ${file} place)
    if(place GREATER_EQUAL 0)
      foreach(key name version license extracted_package_dir)
        string(JSON ${key} GET "${json}" ${key})
      endforeach()
      string(APPEND index "${name} ${version}: ${license}\n")
      file(GLOB texts ${extracted_package_dir}/info/licenses/*)
      
      file(INSTALL ${texts} DESTINATION ${licences}/${name} MESSAGE_NEVER)
      break()
    endif()
  endforeach()
endforeach()
# These packages keep their licences among their files.
foreach(name gcc-libs libstdc++ opencv5)
  file(INSTALL ${environment}/share/licenses/${name} DESTINATION ${licences} MESSAGE_NEVER)
endforeach()
file(WRITE $ENV{DESTDIR}${licences}/README "${index}")
