# Gives each package of the conda `environment` that holds a `bundled` file its licence texts and its source's address.
set(notices ${CMAKE_INSTALL_PREFIX}/share/doc/inkcad)
set(licences ${notices}/third-party)

# Appends to `index` where the package in `folder` came from.
function(describe_source folder)
  # Packages have one of two forms of recipe. The newer goes on to list the addresses of its build tools.
  if(EXISTS ${folder}/info/recipe/rendered_recipe.yaml)
    file(READ ${folder}/info/recipe/rendered_recipe.yaml recipe)
    string(FIND "${recipe}" "\nbuild_configuration:" end)
    string(SUBSTRING "${recipe}" 0 ${end} recipe)
  else()
    file(READ ${folder}/info/recipe/meta.yaml recipe)
  endif()
  string(REGEX MATCHALL "[ -]url:[\n -]+[a-z]+://[^\n]+" addresses "${recipe}")
  list(TRANSFORM addresses REPLACE "^[ -]url:[\n -]+" "")
  list(REMOVE_DUPLICATES addresses)
  foreach(address IN LISTS addresses)
    string(APPEND index "  Source: ${address}\n")
  endforeach()
  file(READ ${folder}/info/about.json about)
  string(JSON repository GET "${about}" extra remote_url)
  string(JSON commit GET "${about}" extra sha)
  set(index "${index}  Recipe: ${repository}/tree/${commit}\n" PARENT_SCOPE)
endfunction()

# Headers that are compiled in count too, and FreeType's licence comes with its headers.
list(APPEND bundled include/boost/version.hpp include/CLI/CLI.hpp include/eigen3/Eigen/Core include/freetype2/ft2build.h
     include/indicators/progress_bar.hpp include/nlohmann/json.hpp)
set(index [[
These come with InkCAD, as shared libraries in lib/inkcad that you may replace, or as headers that are compiled in.
Each was built from the source at its address, with the patches and options in its recipe.
The licence texts are in the folders here. The LGPL 3 and the GCC exception add to the GPL 3, in GPL-3.0.txt.
]])
file(GLOB records ${environment}/conda-meta/*.json)
foreach(record IN LISTS records)
  file(READ ${record} json)
  foreach(key name version license extracted_package_dir files)
    string(JSON ${key} ERROR_VARIABLE missing GET "${json}" ${key})
  endforeach()
  # Neither Qt's package nor GCC's holds the GPL's text, but the linker's does.
  if(name MATCHES "^ld_impl_")
    file(INSTALL ${extracted_package_dir}/info/licenses/COPYING3 DESTINATION ${licences} RENAME GPL-3.0.txt MESSAGE_NEVER)
  endif()
  foreach(file IN LISTS bundled)
    string(FIND "${files}" "\"${file}\"" place)
    if(place GREATER_EQUAL 0)
      string(APPEND index "\n${name} ${version}: ${license}\n")
      describe_source(${extracted_package_dir})
      file(GLOB texts ${extracted_package_dir}/info/licenses/*)
      if(texts)
        file(INSTALL ${texts} DESTINATION ${licences}/${name} MESSAGE_NEVER)
      endif()
      break()
    endif()
  endforeach()
endforeach()
# These packages keep their licences among their files.
foreach(name gcc-libs libgfortran libstdc++ opencv5)
  file(INSTALL ${environment}/share/licenses/${name} DESTINATION ${licences} MESSAGE_NEVER)
endforeach()
file(WRITE $ENV{DESTDIR}${licences}/README "${index}")

file(READ ${CMAKE_CURRENT_LIST_DIR}/../LICENSE own)
file(WRITE $ENV{DESTDIR}${notices}/copyright "${own}
The libraries that come with InkCAD have licences of their own, among them the LGPL.
third-party/README, beside this file, lists them with the addresses of their sources.
")
