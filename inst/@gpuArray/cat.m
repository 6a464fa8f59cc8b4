## gpuArray method.  See the help of cat.

function y = cat (dim, varargin)
  if (isobject (dim)) # Where cell2mat calls this, Octave has dropped DIM.
    error ("gpu:invalid-input", "cat: DIM must be on the host");
  endif
  y = join ("cat", dim, varargin{:});
endfunction
