## A random sparse host matrix of any density, at times with an empty row and a
## full one.  TYPE and SPECIAL are as for random_array.

function s = random_sparse (m, n, type = "double", special = false)
  stored = rand (m, n) < pick (0, 0.03, 0.2, 0.2, 0.6, 1);
  if (m > 1 && rand () < 0.4)
    stored(randperm (m, 2),:) = repmat ([true; false], 1, n);
  endif
  values = random_array ([m, n], type, special);
  values(! stored) = false;
  s = sparse (values);
endfunction
