## gpuArray method.  See the help of mldivide.

function x = mldivide (a, b)
  if (isscalar (a))
    x = __gpu__ ("rdivide", b, full (a));
    return;
  elseif (rows (a) != rows (b) || ! ismatrix (a) || ! ismatrix (b))
    error ("gpu:size-mismatch", "mldivide: nonconformant arguments (op1 is %s, op2 is %s)",
           sprintf ("%dx", size (a))(1:end-1), sprintf ("%dx", size (b))(1:end-1));
  endif
  x = [];
  if (! (isempty (a) || isinteger (a) || isinteger (b)))
    [left, right] = deal (gpuArray (floating (a)), gpuArray (floating (full (b))));
    if (! issparse (a))
      x = solve (left, right);
    elseif (issquare (a) && ! isempty (b))
      x = sparse_solve (left, right);
      if (isobject (x) && issparse (b))
        x = sparse (x);
      endif
    endif
  endif
  if (! isobject (x))
    x = __gpu_on_host__ ("mldivide", a, b);
  endif
endfunction

## [] where the matrix is too close to singular.
function x = solve (a, b)
  x = [];
  if (issquare (a))
    kind = is_triangular (a);
    if (isempty (kind))
      [a, order] = pivoted_lu (a);
      [b, kind] = deal (__gpu__ ("mldivide:unit lower", a, at (b, order, ":")), "upper");
    endif
    if (has_full_rank (a))
      x = __gpu__ (["mldivide:" kind], a, b);
    endif
  elseif (rows (a) > columns (a))
    [q, r] = qr (a, 0);
    if (has_full_rank (r))
      x = __gpu__ ("mldivide:upper", r, q' * b);
    endif
  else
    [q, r] = qr (a', 0);
    if (has_full_rank (r))
      x = q * __gpu__ ("mldivide:lower", r', b);
    endif
  endif
endfunction
