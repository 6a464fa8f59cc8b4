## gpuArray method.  See the help of mpower.

function y = mpower (a, n)
  if (isscalar (a) && isscalar (n))
    y = a .^ n;
    return;
  endif
  n = gather (n);
  if (! (isscalar (n) && isreal (n) && isindex (abs (n)) && issquare (a) && isfloat (a)))
    y = __gpu_on_host__ ("mpower", gpuArray (a), n);
    return;
  elseif (n < 0)
    a = inv (a);
  endif
  y = a;
  for digit = dec2bin (abs (n))(2:end)
    y = y * y;
    if (digit == "1")
      y = y * a;
    endif
  endfor
endfunction
