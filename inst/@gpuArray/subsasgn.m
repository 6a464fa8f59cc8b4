## gpuArray method.  A(...) = X on a gpuArray does not come here, but goes straight
## to the gateway, which writes in place.  This serves explicit calls, and a new
## variable.

function a = subsasgn (a, index, value)
  if (! isobject (a) && isnumeric (a) && isempty (a) && isscalar (index) && index.type(1) == "(")
    a = gpuArray (cast (a, underlyingType (value)));
  elseif (isobject (a) && ! (isscalar (index) && index.type(1) == "("))
    error ("gpu:invalid-input", "subsasgn: a gpuArray takes only A(...) = X");
  endif
  a = builtin ("subsasgn", a, index, value);
endfunction
