## gpuArray method.  See the help of subsref.

function a = subsref (a, index)
  for step = index
    if (! strcmp (step.type, "()"))
      error ("gpu:invalid-input", "subsref: a gpuArray cannot be indexed with %s", step.type);
    endif
    a = __gpu__ ("subsref", a, step.subs{:});
  endfor
endfunction
