## Show a gpuArray under its name, with its size and type.

function display (a)
  name = inputname (1, false);
  if (isvarname (name))
    printf ("%s =\n\n", name);
  endif
  printf ("  %s %s%s%s gpuArray\n\n", sprintf ("%dx", size (a))(1:end-1),
          merge (issparse (a), "sparse ", ""), merge (iscomplex (a), "complex ", ""),
          underlyingType (a));
  if (! isempty (a))
    disp (a);
    printf ("\n");
  endif
endfunction
