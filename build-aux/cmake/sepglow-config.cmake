# Gives sepglow::sepglow, and sepglow::headless if that is installed. Each is also a component.
include("${CMAKE_CURRENT_LIST_DIR}/sepglow-targets.cmake")

foreach(_sepglow_component IN LISTS sepglow_FIND_COMPONENTS)
    if(TARGET sepglow::${_sepglow_component})
        set(sepglow_${_sepglow_component}_FOUND TRUE)
    elseif(sepglow_FIND_REQUIRED_${_sepglow_component})
        set(sepglow_FOUND FALSE)
        set(sepglow_NOT_FOUND_MESSAGE "sepglow was installed without ${_sepglow_component}")
    endif()
endforeach()
