#include "render/gl/program.h"

#include <algorithm>
#include <glm/mat4x4.hpp>
#include <string>

#include "render/gl/error.h"
#include "solver/core/embedded_file.h"

namespace spate {
/// The files of resources/shaders, which the build embeds.
std::span<const EmbeddedFile> embedded_shaders();
}  // namespace spate

namespace spate::gl {
namespace {

std::string_view shader_file(std::string_view name) {
  const auto files = embedded_shaders();
  const auto file = std::ranges::find(files, name, &EmbeddedFile::name);
  if (file == files.end()) throw std::logic_error("no shader is named " + std::string(name));
  return file->bytes;
}

}  // namespace

Program::Program() : id_(glCreateProgram()) {}

Program::Program(std::string_view vertex_file, std::initializer_list<std::string_view> fragment_files)
    : Program() {
  attach(GL_VERTEX_SHADER, {vertex_file});
  attach(GL_FRAGMENT_SHADER, fragment_files);
  glLinkProgram(id_);
  GLint linked = GL_FALSE;
  glGetProgramiv(id_, GL_LINK_STATUS, &linked);
  if (linked) return;
  char log[1024] = {};
  glGetProgramInfoLog(id_, sizeof log, nullptr, log);
  throw GraphicsError("the graphics driver cannot link " + std::string(vertex_file) + ": " + log);
}

Program::~Program() { glDeleteProgram(id_); }

void Program::attach(GLenum stage, std::initializer_list<std::string_view> files) const {
  std::string source(shader_file("scene.glsl"));
  for (const std::string_view file : files) source.append("#line 1\n").append(shader_file(file));
  const char* text = source.c_str();
  const GLuint shader = glCreateShader(stage);
  glShaderSource(shader, 1, &text, nullptr);
  glCompileShader(shader);
  glAttachShader(id_, shader);
  glDeleteShader(shader);  // it lives on until the program goes
  GLint compiled = GL_FALSE;
  glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
  if (compiled) return;
  char log[1024] = {};
  glGetShaderInfoLog(shader, sizeof log, nullptr, log);
  throw GraphicsError("the graphics driver cannot compile " + std::string(*std::rbegin(files)) + ": " + log);
}

void Program::use() const { glUseProgram(id_); }
GLint Program::location(const char* name) const { return glGetUniformLocation(id_, name); }

void Program::set(const char* name, int value) const { glUniform1i(location(name), value); }
void Program::set(const char* name, float value) const { glUniform1f(location(name), value); }
void Program::set(const char* name, const glm::vec2& value) const {
  glUniform2fv(location(name), 1, &value.x);
}
void Program::set(const char* name, const glm::vec3& value) const {
  glUniform3fv(location(name), 1, &value.x);
}
void Program::set(const char* name, const glm::mat4& value) const {
  glUniformMatrix4fv(location(name), 1, GL_FALSE, &value[0].x);
}

}  // namespace spate::gl
