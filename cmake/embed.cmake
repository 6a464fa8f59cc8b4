# Run as a script: writes OUTPUT, a C++ file with the names and texts of the HEADERS under ROOT.
string(REPLACE "," ";" HEADERS ${HEADERS})
foreach(header ${HEADERS})
  file(READ ${ROOT}/${header} text)
  string(APPEND names "\"${header}\",\n")
  string(APPEND texts "R\"header(${text})header\",\n")
endforeach()
list(LENGTH HEADERS count)
file(WRITE ${OUTPUT} "extern \"C\" {\nextern const int gpu_header_count = ${count};\n"
     "extern const char *const gpu_header_names[] = {${names}};\n"
     "extern const char *const gpu_header_texts[] = {${texts}};\n}\n")
