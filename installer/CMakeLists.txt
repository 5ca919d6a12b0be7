# The libraries stay where the build found them; nothing is bundled.
set_target_properties(inkcad PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)

install(TARGETS inkcad DESTINATION bin)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/assets/weights ${PROJECT_SOURCE_DIR}/assets/examples
        DESTINATION share/inkcad)
install(FILES inkcad.desktop DESTINATION share/applications)
install(FILES ${PROJECT_SOURCE_DIR}/assets/icons/inkcad.svg DESTINATION share/icons/hicolor/scalable/apps)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION share/doc/inkcad)
