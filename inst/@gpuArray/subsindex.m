## gpuArray method.  See the help of subsindex.

function positions = subsindex (a)
  positions = gather (a);
  if (islogical (positions))
    positions = find (positions);
  endif
  positions = double (positions) - 1;
endfunction
