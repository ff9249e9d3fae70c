# From the archive the linker takes the technique, and nothing else of the lesson.
add_harnessed(pyramid SOURCES programs/pyramid.cpp OBJECTS 09_shadow_volumes_archive)
add_dependencies(09_shadow_volumes_tests pyramid_harnessed)
