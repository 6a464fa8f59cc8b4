## gpuArray method.  See the help of sumsq.

function y = sumsq (x, varargin)
  x = floating (x);
  if (iscomplex (x))
    y = sum (real (x) .^ 2 + imag (x) .^ 2, varargin{:});
  else
    y = sum (x .* x, varargin{:});
  endif
endfunction
