## isequal, or with NAN_TOO isequaln, of A and each of OTHERS.

function tf = all_equal (nan_too, a, others)
  if (isempty (others))
    error ("gpu:invalid-input", "isequal: Invalid call: takes at least 2 arguments (got 1)");
  endif
  has_numbers = @(x) isnumeric (x) || islogical (x) || ischar (x);
  tf = has_numbers (a);
  for b = others
    tf = tf && has_numbers (b{1}) && size_equal (a, b{1});
    if (tf)
      differences = nnz (a != b{1});
      if (nan_too)
        differences -= nnz (isnan (a) & isnan (b{1}));
      endif
      tf = (differences == 0);
    endif
  endfor
endfunction
