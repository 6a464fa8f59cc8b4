## Whether the diagonal of a triangular factor is finite, and far enough from
## singular that Octave would neither warn nor fall back to least squares.

function tf = has_full_rank (factor)
  d = abs (full (diagonal (factor)));
  tf = gather (all (d > max (d) * numel (d) * eps (underlyingType (d))));
endfunction
