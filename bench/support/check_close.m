## Stop the benchmark unless the result GOT agrees with WANTED.

function check_close (got, wanted)
  got = gather (got);
  tolerance = merge (isa (got, "single"), 1e-3, 1e-9);
  assert (size (got), size (wanted));
  assert (norm (nonzeros (got - wanted), Inf) <= tolerance * norm (nonzeros (wanted), Inf));
endfunction
