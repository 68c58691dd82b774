# The program finds these relative to its own path: bin/../share/beliefscope.
foreach(file LICENSE model.pt reference.npz test.npz bags.npz sandals.npz)
  configure_file(demos/fashion/${file} "${PROJECT_BINARY_DIR}/share/beliefscope/demos/fashion/${file}" COPYONLY)
endforeach()

file(GLOB files RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" CONFIGURE_DEPENDS
     import/*.py import/requirements.txt lessons/*.lesson tables/*.csv)
foreach(file ${files})
  configure_file(${file} "${PROJECT_BINARY_DIR}/share/beliefscope/${file}" COPYONLY)
endforeach()
