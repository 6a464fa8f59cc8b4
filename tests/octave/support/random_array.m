## A random host array of size DIMS.  TYPE is a class, or "complex " and a class.
## With SPECIAL it has many ties, and NaN, Inf and both zeros.

function a = random_array (dims, type = "double", special = false)
  if (strncmp (type, "complex ", 8))
    a = complex (random_array (dims, type(9:end), special),
                 random_array (dims, type(9:end), special));
  elseif (strcmp (type, "logical"))
    a = rand (dims) < 0.5;
  elseif (special)
    values = [-2, -1, -0, 0, 0.5, 1, 2, 3, NaN, -NaN, Inf, -Inf];
    a = cast (reshape (values(ceil (rand (dims) * numel (values))), dims), type);
  elseif (any (strcmp (type, {"single", "double"})))
    a = cast (randn (dims), type);
  else
    a = cast (randn (dims) * double (intmax (type)) / 3, type);
  endif
endfunction
