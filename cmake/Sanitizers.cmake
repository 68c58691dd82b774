# BELIEFSCOPE_SANITIZER is "address", which brings the undefined-behaviour sanitizer along, or "thread".
set(BELIEFSCOPE_SANITIZER "" CACHE STRING "address, thread, or empty for neither")

if(BELIEFSCOPE_SANITIZER STREQUAL "address")
  # Without the checks of dynamic types, which LibTorch does not export.
  set(sanitizer_flags -fsanitize=address,undefined -fno-sanitize=vptr -fno-sanitize-recover=all)
  add_compile_options(${sanitizer_flags} -g1 -D_GLIBCXX_ASSERTIONS)
  add_link_options(${sanitizer_flags})
elseif(BELIEFSCOPE_SANITIZER STREQUAL "thread")
  add_link_options(-fsanitize=thread)
elseif(BELIEFSCOPE_SANITIZER)
  message(FATAL_ERROR "BELIEFSCOPE_SANITIZER must be address or thread")
endif()

# For the code that shares data among threads: the jobs, the state, and the study that they work on.
function(watch_threads_in)
  if(BELIEFSCOPE_SANITIZER STREQUAL "thread")
    set_property(SOURCE ${ARGN} APPEND PROPERTY COMPILE_OPTIONS -fsanitize=thread -O1 -g1)
    set_property(SOURCE ${ARGN} PROPERTY SKIP_PRECOMPILE_HEADERS ON)
  endif()
endfunction()
