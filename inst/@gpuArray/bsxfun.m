## gpuArray method.  See the help of bsxfun.

function y = bsxfun (f, a, b)
  ## In a trace, matrix operators would pass for their element-wise forms.
  text = merge (ischar (f), f, disp (f));
  results = {};
  if (isempty (regexp (text, '[^.][*/\\^]|\<m(times|[lr]divide|power)\>', "once")))
    results = traced (f, 1, {gpuArray(a), gpuArray(b)});
  endif
  if (isempty (results)
      || ! size_equal (results{1}, __gpu_create__ ("false", size (a)) | __gpu_create__ ("false", size (b))))
    y = __gpu_on_host__ ("bsxfun", f, a, b);
  else
    y = results{1};
  endif
endfunction
