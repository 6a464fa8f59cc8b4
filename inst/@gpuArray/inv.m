## gpuArray method.  See the help of inv.

function varargout = inv (a)
  if (! (is_plain_matrix (a) && issquare (a)))
    [varargout{1:max (nargout, 1)}] = __gpu_on_host__ ("inv", a);
    return;
  endif
  [varargout{1:2}] = pageinv (a);
  if (nargout < 2 && varargout{2} < eps (underlyingType (a)) / 2)
    rc = gather (varargout{2});
    warning (merge (rc == 0, "Octave:singular-matrix", "Octave:nearly-singular-matrix"),
             "matrix singular to machine precision, rcond = %g", rc);
  endif
endfunction
