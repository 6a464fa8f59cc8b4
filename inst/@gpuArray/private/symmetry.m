## issymmetric and ishermitian.

function tf = symmetry (name, a, varargin)
  words = cellfun ("ischar", varargin);
  tolerance = [gather(varargin(! words){:}, 0)](1);
  skew = any (strcmp (varargin, "skew"));
  if (nargin > 4 || ! all (ismember (varargin(words), {"skew", "nonskew"})) || ! (tolerance >= 0))
    error ("gpu:invalid-input", "%s: the options are \"skew\", \"nonskew\" and a tolerance", name);
  endif
  tf = issquare (a);
  if (tf)
    mirror = merge (skew, -1, 1) * feval (merge (name(3) == "s", "transpose", "ctranspose"), a);
    tf = nnz (a != mirror) == 0;
    if (! tf && tolerance > 0)
      tf = gather (norm (a - mirror, Inf) / norm (a, Inf) <= tolerance);
    endif
  endif
endfunction
