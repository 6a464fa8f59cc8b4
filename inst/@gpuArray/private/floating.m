## X, as double unless it is floating-point already.

function x = floating (x)
  if (! isfloat (x))
    x = double (x);
  endif
endfunction
