## Assert that ACTUAL, on the host or the device, has the class, size, sparsity
## and values of EXPECTED.  Finite values may differ by ROUNDINGS times the
## precision of SCALE, by default the largest of them; with 0, zeros must also
## have the same sign.

function assert_same (actual, expected, roundings = 0, scale = [])
  if (! (strcmp (underlyingType (actual), class (expected))
         && size_equal (actual, expected) && issparse (actual) == issparse (expected)))
    error ("got %s, expected %s", describe (actual), describe (expected));
  endif
  actual = gather (actual);
  if (issparse (actual) && nnz (actual) != nnz (full (actual)))
    error ("a sparse result stores zeros");
  endif
  [a, e] = deal (parts (actual), parts (expected));
  wrong = ! (a == e | (isnan (a) & isnan (e)));
  if (roundings > 0 && isfloat (e))
    if (isempty (scale))
      scale = max ([0; abs(e(isfinite (e)))]);
    endif
    wrong &= ! (abs (a - e) <= roundings * eps (class (e)) * scale);
  elseif (isfloat (e) && isreal (expected))
    wrong |= (e == 0 & 1 ./ a != 1 ./ e);
  endif
  if (any (wrong))
    k = find (wrong, 1);
    error ("%d parts of a %s differ; number %d is %.17g, expected %.17g",
           nnz (wrong), describe (expected), k, a(k), e(k));
  endif
endfunction

function column = parts (a)
  column = full (a)(:);
  if (isfloat (column))
    column = [real(column); imag(column)];
  endif
endfunction

function text = describe (a)
  text = [mat2str(size (a)), merge(issparse (a), " sparse ", " "), underlyingType(a)];
endfunction
