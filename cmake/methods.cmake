# Writes the methods of gpuArray that only pass their arguments on.
set(methods ${PROJECT_BINARY_DIR}/@gpuArray)
file(REMOVE_RECURSE ${methods})

# @name@ in BODY stands for each of the further arguments in turn.
function(write_methods results parameters body)
  foreach(name ${ARGN})
    string(CONFIGURE "${body}" line @ONLY)
    file(WRITE ${methods}/${name}.m "## gpuArray method, written by the build. See the help of ${name}.\n"
               "function ${results} = ${name} (${parameters})\n  ${line};\nendfunction\n")
  endforeach()
endfunction()

# Questions that Octave's own function answers from an array's outline.
write_methods(answer a [[answer = @name@ (__gpu__ ("outline", a))]]
  columns iscolumn iscomplex isempty isfloat isinteger islogical ismatrix isnumeric isreal isrow
  isscalar issparse issquare isvector length ndims rows)

write_methods(y a [[y = __gpu__ ("@name@", a)]] ctranspose transpose)
write_methods(y "a, b" [[y = __gpu__ ("@name@", a, b)]] mtimes)

install(DIRECTORY ${methods} DESTINATION inst)
