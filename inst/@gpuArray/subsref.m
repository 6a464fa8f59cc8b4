## gpuArray method.  See the help of subsref.

function varargout = subsref (a, index)
  if (index(1).type(1) == ".")
    ## gpuArray.zeros (3) arrives here, with an empty array.
    call = numel (index) > 1 && index(2).type(1) == "(";
    a = __gpu_create__ (index(1).subs, [{}, index(2:1+call).subs]{:});
    index(1:1+call) = [];
  endif
  for step = index
    if (step.type(1) != "(")
      error ("gpu:invalid-input", "subsref: a gpuArray cannot be indexed with %s", step.type);
    endif
    a = __gpu__ ("subsref", a, step.subs{:});
  endfor
  varargout = {a};
endfunction
