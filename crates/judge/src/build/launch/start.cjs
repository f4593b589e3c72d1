// Makes Node load each file of a program from its saved copy, under the name of the user's file.
const fs = require("fs");
const path = require("path");
const { _extensions: loaders } = require("module");

const load = loaders[".js"];
loaders[".js"] = (module, file) => {
  const copy = path.join(__dirname, "saved", file.slice(path.parse(file).root.length));
  if (fs.existsSync(copy)) module._compile(fs.readFileSync(copy, "utf8"), file);
  else load(module, file);
};

// Solutions read this file, which Windows lacks.
if (process.platform === "win32") {
  const read = fs.readFileSync;
  fs.readFileSync = (file, ...rest) => read(file === "/dev/stdin" ? 0 : file, ...rest);
}
