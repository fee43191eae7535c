target_sources(tickwell PRIVATE
    stage.c stretch.c
    gl/api.c gl/atlas.c gl/depth.c gl/gl.c gl/shaders.c gl/surface.c
    soft/band.c soft/kernels_avx2.c soft/kernels_scalar.c soft/kernels_vector.c soft/plan.c soft/quads.c
    soft/shapes.c soft/sheets.c soft/show.c soft/soft.c soft/turned.c)

# What a game links only if it calls it.
target_sources(tickwell PRIVATE
    shader/file.c shader/program.c shader/shaders.c shader/shaders_gl.c shader/textures.c shader/uniforms.c
    target/targets.c target/targets_gl.c target/targets_soft.c
    triangles/triangles.c triangles/triangles_gl.c triangles/triangles_soft.c)
