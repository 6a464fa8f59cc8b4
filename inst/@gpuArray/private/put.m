## A with A(SUBSCRIPTS) = VALUE.

function a = put (a, value, varargin)
  a = subsasgn (gpuArray (a), struct ("type", "()", "subs", {varargin}), value);
endfunction
