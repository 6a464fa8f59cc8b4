## Every type that a gpuArray holds, as random_array names them.

function types = all_types ()
  types = [float_types(), {"logical", "int8", "int16", "int32", "int64", ...
                           "uint8", "uint16", "uint32", "uint64"}];
endfunction
