# The C test programs, installed into bin/ beside the staged package.
foreach(program test_library compare_backends)
  add_executable(${program} tests/c/${program}.c tests/c/harness.c)
  target_link_libraries(${program} PRIVATE octave_gpu m ${CMAKE_DL_LIBS})
  set_property(TARGET ${program} PROPERTY INSTALL_RPATH "$ORIGIN/../gpu/src")
  install(TARGETS ${program} DESTINATION ../bin)
endforeach()
file(GLOB cases CONFIGURE_DEPENDS tests/c/cases_*.c)
target_sources(compare_backends PRIVATE ${cases})
