# The program finds these relative to its own path: bin/../share/beliefscope.
file(GLOB files RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" CONFIGURE_DEPENDS
     demos/*/LICENSE demos/*/*.csv demos/*/*.json demos/*/*.npz demos/*/*.onnx demos/*/*.pt
     export/*.py export/requirements.txt groups/*.txt groups/LICENSE import/*.py import/requirements.txt lessons/*.lesson shards/*.py tables/*.csv)
foreach(file ${files})
  configure_file(${file} "${PROJECT_BINARY_DIR}/share/beliefscope/${file}" COPYONLY)
endforeach()
