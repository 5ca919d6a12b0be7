# Copies what `program` loads from the conda `environment`, and lists it in `bundled`.
set(root "$ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}")

# These are loaded by name.
set(modules)
foreach(plugin
        platforms/libqxcb platforms/libqwayland platforms/libqoffscreen
        wayland-shell-integration/libxdg-shell wayland-decoration-client/libbradient
        platforminputcontexts/libcomposeplatforminputcontextplugin platforminputcontexts/libibusplatforminputcontextplugin
        platformthemes/libqxdgdesktopportal
        imageformats/libqjpeg imageformats/libqtiff imageformats/libqwebp
        imageformats/libqsvg iconengines/libqsvgicon tls/libqopensslbackend)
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
  # The licence is that of a link's target: libblas.so.3 is OpenBLAS, from another package.
  file(REAL_PATH ${library} target)
  get_filename_component(target ${target} NAME)
  cmake_path(APPEND folder ${target} OUTPUT_VARIABLE target)
  list(APPEND bundled lib/${target})
  execute_process(COMMAND ${strip} --strip-unneeded ${root}/lib/inkcad/${target} COMMAND_ERROR_IS_FATAL ANY)
endforeach()
execute_process(COMMAND ${strip} ${root}/bin/inkcad COMMAND_ERROR_IS_FATAL ANY)
file(RPATH_SET FILE ${root}/bin/inkcad NEW_RPATH "$ORIGIN/../lib/inkcad")
