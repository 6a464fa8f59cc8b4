## Show a preconditioner under its name.

function display (P)
  name = inputname (1, false);
  printf ("%s =\n\n%s\n", merge (isvarname (name), name, "ans"), disp (P));
endfunction
