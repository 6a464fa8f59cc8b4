## "upper", "lower" or "" for a square matrix.

function kind = is_triangular (a)
  kind = "";
  if (nnz (tril (a, -1)) == 0)
    kind = "upper";
  elseif (nnz (triu (a, 1)) == 0)
    kind = "lower";
  endif
endfunction
