# What `cmake --install` and CPack put where. The program finds its files in ../share/beliefscope beside its own folder.
include(CMakePackageConfigHelpers)
option(BELIEFSCOPE_BUNDLE_LIBTORCH "Install copies of OpenVINO and of LibTorch's CPU libraries; else use them in place, as a GPU needs" ON)

if(BELIEFSCOPE_BUNDLE_LIBTORCH)
  # Not a RUNPATH, so that it serves LibTorch's own dependencies too.
  set_target_properties(beliefscope PROPERTIES INSTALL_RPATH "$ORIGIN/../lib/beliefscope")
  target_link_options(beliefscope PRIVATE LINKER:--disable-new-dtags)
  get_target_property(engines LibTorch::LibTorch INTERFACE_LINK_LIBRARIES)
  list(APPEND engines ${OpenVINOWheel_LIBRARIES} ${OpenVINOWheel_CPU_PLUGIN})
  install(CODE "
    set(CMAKE_GET_RUNTIME_DEPENDENCIES_PLATFORM linux+elf)
    file(GET_RUNTIME_DEPENDENCIES LIBRARIES ${engines} RESOLVED_DEPENDENCIES_VAR needed
         POST_EXCLUDE_REGEXES \"^/(usr/)?lib(64)?/\")
    file(INSTALL ${engines} \${needed} DESTINATION \"\${CMAKE_INSTALL_PREFIX}/lib/beliefscope\" FOLLOW_SYMLINK_CHAIN)")
else()
  set_target_properties(beliefscope PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
endif()

install(TARGETS beliefscope RUNTIME DESTINATION bin)
install(DIRECTORY "${PROJECT_BINARY_DIR}/share/beliefscope" DESTINATION share)
install(FILES resources/desktop/beliefscope.desktop DESTINATION share/applications)
install(FILES resources/desktop/beliefscope.xml DESTINATION share/mime/packages)
install(FILES resources/icons/beliefscope.svg DESTINATION share/icons/hicolor/scalable/apps)
install(DIRECTORY docs examples DESTINATION share/doc/beliefscope)
install(FILES LICENSE README.md DESTINATION share/doc/beliefscope)

install(TARGETS beliefscope_core EXPORT BeliefScope LIBRARY DESTINATION lib FILE_SET HEADERS DESTINATION include)
install(EXPORT BeliefScope NAMESPACE BeliefScope:: FILE BeliefScopeConfig.cmake DESTINATION lib/cmake/BeliefScope)
write_basic_package_version_file(BeliefScopeConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES "${PROJECT_BINARY_DIR}/BeliefScopeConfigVersion.cmake" DESTINATION lib/cmake/BeliefScope)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME beliefscope)
set(CPACK_PACKAGE_CONTACT "The BeliefScope project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Shows what an image classifier is unsure of, and why")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "qt6-qpa-plugins, qt6-wayland, fonts-inter, fonts-dejavu-core")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS python3-venv)
set(CPACK_DEBIAN_COMPRESSION_TYPE zstd)
include(CPack)
