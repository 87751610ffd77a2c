// Runs the lists of python.py, in an interpreter that finds it and the package on PYTHONPATH.
#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include "driver.h"

static PyObject *chosen;

static PyObject *checked(PyObject *result) {
    if (result) return result;
    PyErr_Print();
    _exit(1);
}

// A Sealer notes its process, and each secret has its own.
pid_t getpid(void) {
    return 1;
}

static void call(void) {
    Py_DECREF(checked(PyObject_CallNoArgs(chosen)));
}

void ct_each(const char *list, const uint8_t secret[64], ct_visit *visit, void *context,
             ct_freed *freed) {
    ct_before_free = freed;
    Py_InitializeEx(0);
    PyObject *module = checked(PyImport_ImportModule("python"));
    PyObject *pairs = checked(PyObject_CallMethod(module, list, "y#", secret, (Py_ssize_t)64));
    for (PyObject *pair; (pair = PyIter_Next(pairs)); Py_DECREF(pair)) {
        const char *name;
        if (!PyArg_ParseTuple(pair, "sO", &name, &chosen)) checked(NULL);
        visit(context, strdup(name), call);
    }
    if (PyErr_Occurred()) checked(NULL);
}
