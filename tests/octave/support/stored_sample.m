## The host arrays whose gpuArray forms the files in ../samples hold.

function arrays = stored_sample ()
  arrays = {[1.5, -0; NaN, Inf], single(1 + 2i), reshape(int16 (1:12), 2, 3, 2), intmax("uint64"), [true, false], ...
            zeros(0, 3), complex(1, 0), sparse([0, 2i; 3, 0; 0, 4]), speye(2) > 0, sparse(2, 0)};
endfunction
