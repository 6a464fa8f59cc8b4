## Apply a preconditioner to the columns of R.

function z = mldivide (P, r)
  z = __gpu__ ("mldivide:steps", P, r);
endfunction
