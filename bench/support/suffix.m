## What a workload's name says of its precision.

function text = suffix (type)
  text = merge (strcmp (type, "single"), " single", "");
endfunction
