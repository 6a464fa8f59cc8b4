## Seed Octave's generators.

function seed (number)
  rand ("state", number);
  randn ("state", number);
endfunction
