## The floating-point types, as random_array names them.

function types = float_types ()
  types = {"double", "single", "complex double", "complex single"};
endfunction
