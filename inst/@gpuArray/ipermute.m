## gpuArray method.  See the help of ipermute.

function y = ipermute (a, order)
  [sorted, inverse] = sort (gather (order));
  if (! isequal (sorted(:)', 1:numel (order)))
    error ("gpu:invalid-input", "ipermute: PERM is not a valid permutation vector");
  endif
  y = permute (a, inverse);
endfunction
